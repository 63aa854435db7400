; What the installer and the launcher share. nsis.py defines OUTPUT, VERSION, BUILD and PYTHON_LIBRARY.
Target amd64-unicode
Name "bpdesk"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh

!define ICON "${BUILD}/bpdesk/runtime/bpdesk.ico"
; The window's Python, within the program's folder. It opens no console.
!define PYTHON "runtime\pythonw.exe"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "bpdesk"
VIAddVersionKey /LANG=0 FileDescription "bpdesk"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

; Windows' own language chooses between the two, as it does in the window.
!macro Text name english chinese
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_SIMPCHINESE} "${chinese}"
!macroend
