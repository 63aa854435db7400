; bpdesk.exe: something with an icon to double-click in the program's folder. It opens the window, and ends.
!include common.nsh
Icon "${ICON}"
SilentInstall silent
LoadLanguageFile "${NSISDIR}\Contrib\Language files\English.nlf"
LoadLanguageFile "${NSISDIR}\Contrib\Language files\SimpChinese.nlf"

; Explorer runs a program from inside a zip without the files beside it.
!insertmacro Text Incomplete \
  "bpdesk cannot find its files. Extract the whole zip, then start bpdesk.exe in the new folder." \
  "bpdesk 找不到所需的文件。请先解压整个压缩包，再运行解压后文件夹中的 bpdesk.exe。"

Section
  ${GetParameters} $0
  ClearErrors
  Exec '"$EXEDIR\${PYTHON}" -m bpdesk $0'
  ${If} ${Errors}
    MessageBox MB_ICONSTOP "$(Incomplete)"
  ${EndIf}
SectionEnd
