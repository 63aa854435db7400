; Installs bpdesk for one user, with no administrator's rights. nsis.py defines FILES, SIZE and COMPRESS.
!if ${COMPRESS}
  SetCompressor /SOLID lzma
  SetCompressorDictSize 64
!else
  SetCompress off
!endif
!include common.nsh
!include MUI2.nsh
!include WinVer.nsh
!include "${FILES}"

!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\bpdesk"
!define CLASSES "Software\Classes"
!define FILE_TYPE "bpdesk.project"
!define INSTALLED_ICON "$INSTDIR\runtime\bpdesk.ico"
; Windows 10, version 1809, is the oldest that Qt runs on.
!define OLDEST_BUILD 17763

InstallDir "$LOCALAPPDATA\Programs\bpdesk"
InstallDirRegKey HKCU "${APPS_KEY}" InstallLocation
BrandingText "bpdesk ${VERSION}"
AllowSkipFiles off
; The folder of an installation that this one replaces.
Var Earlier

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_PAGE_HEADER_TEXT "$(Title)"
!define MUI_PAGE_HEADER_SUBTEXT "$(Purpose)"
!define MUI_DIRECTORYPAGE_TEXT_TOP "$(Introduction)"
!define MUI_PAGE_CUSTOMFUNCTION_SHOW ShowFolder
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE RequireWritableFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_WELCOMEFINISHPAGE_BITMAP "${BUILD}/panel.bmp"
!define MUI_FINISHPAGE_TITLE "$(Installed)"
!define MUI_FINISHPAGE_TEXT "$(HowToStart)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\bpdesk.exe"
!define MUI_FINISHPAGE_RUN_TEXT "$(StartNow)"
; The page's second tick, whatever its name.
!define MUI_FINISHPAGE_SHOWREADME
!define MUI_FINISHPAGE_SHOWREADME_TEXT "$(OnDesktop)"
!define MUI_FINISHPAGE_SHOWREADME_FUNCTION AddToDesktop
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(ProjectsStay)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

!insertmacro Text Title "Install bpdesk ${VERSION}" "安装 bpdesk ${VERSION}"
!insertmacro Text Purpose "A workbench for back-propagation neural networks" "BP 神经网络工作台"
!insertmacro Text Introduction \
  "bpdesk will be installed for you alone. It needs no administrator rights and no network." \
  "bpdesk 将只为当前用户安装，无需管理员权限，也无需联网。"
!insertmacro Text Replacing \
  "bpdesk is already in this folder, and will be replaced by version ${VERSION}. Your projects and preferences stay." \
  "此文件夹中已装有 bpdesk，将替换为 ${VERSION} 版。您的项目和偏好设置会保留。"
!insertmacro Text Installed "bpdesk is installed" "bpdesk 安装完成"
!insertmacro Text HowToStart \
  "Open it from the Start menu, or double-click a saved project." \
  "可从“开始”菜单打开，或双击已保存的项目。"
!insertmacro Text StartNow "Open bpdesk now" "立即打开 bpdesk"
!insertmacro Text OnDesktop "Put a shortcut on the desktop" "在桌面创建快捷方式"
!insertmacro Text ProjectsStay \
  "bpdesk and its preferences will be removed. Your projects stay, wherever you saved them." \
  "将删除 bpdesk 及其偏好设置。您的项目无论保存在何处都会保留。"
!insertmacro Text Project "bpdesk project" "bpdesk 项目"
!insertmacro Text TooOld \
  "bpdesk needs Windows 10, version 1809, or newer." \
  "bpdesk 需要 Windows 10（1809 版）或更新的系统。"
!insertmacro Text Unwritable \
  "You do not have the right to write in this folder. Choose another." \
  "您没有写入此文件夹的权限，请另选一个。"
!insertmacro Text StillOpen \
  "bpdesk is open. Save your work and close it, then press Retry." \
  "bpdesk 正在运行。请保存并关闭它，然后点击“重试”。"

; Windows lets nobody write to the library of a running program.
; One that has just closed holds it for a moment more.
!macro RequireClosed folder
  StrCpy $R9 0
  ${DoWhile} ${FileExists} "${folder}\runtime\${PYTHON_LIBRARY}"
    ClearErrors
    FileOpen $0 "${folder}\runtime\${PYTHON_LIBRARY}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    IntOp $R9 $R9 + 1
    ${If} $R9 < 10
      Sleep 300
    ${ElseIfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; To Python itself, not to bpdesk.exe: the taskbar ties a window to the shortcut that started its process.
!macro Shortcut folder
  SetOutPath "$DOCUMENTS"
  CreateShortcut "${folder}\bpdesk.lnk" "$INSTDIR\${PYTHON}" "-m bpdesk" "${INSTALLED_ICON}" 0 "" "" "$(Purpose)"
!macroend

!macro ChangePath how
  ExecWait '"$INSTDIR\${PYTHON}" "$INSTDIR\runtime\user_path.py" ${how}'
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

Function .onInit
  ${IfNot} ${AtLeastBuild} ${OLDEST_BUILD}
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
  ReadRegStr $Earlier HKCU "${APPS_KEY}" InstallLocation
  ${IfNot} ${FileExists} "$Earlier\uninstall.exe"
    StrCpy $Earlier ""
  ${ElseIf} $Earlier != ""
    StrCpy $INSTDIR $Earlier
  ${EndIf}
FunctionEnd

Function ShowFolder
  ${If} $Earlier != ""
    SendMessage $mui.DirectoryPage.Text ${WM_SETTEXT} 0 "STR:$(Replacing)"
    SendMessage $mui.DirectoryPage.Directory ${EM_SETREADONLY} 1 0
    EnableWindow $mui.DirectoryPage.BrowseButton 0
  ${EndIf}
FunctionEnd

Function RequireWritableFolder
  CreateDirectory "$INSTDIR"
  ClearErrors
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    MessageBox MB_ICONEXCLAMATION "$(Unwritable)"
    Abort
  ${EndIf}
  Delete $0
FunctionEnd

Function AddToDesktop
  !insertmacro Shortcut "$DESKTOP"
FunctionEnd

Section
  ${If} $Earlier != ""
    !insertmacro RequireClosed "$Earlier"
    ; Only the earlier uninstaller knows the earlier files. "_?=" makes it run where it is, so that it can be waited for.
    ExecWait '"$Earlier\uninstall.exe" /S /UPGRADE _?=$Earlier'
  ${EndIf}

  ; First, so that an installation that is cut short can be removed or repeated.
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  WriteRegStr HKCU "${APPS_KEY}" DisplayName "bpdesk"
  WriteRegStr HKCU "${APPS_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${APPS_KEY}" DisplayIcon "${INSTALLED_ICON}"
  WriteRegStr HKCU "${APPS_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${APPS_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${APPS_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${APPS_KEY}" EstimatedSize ${SIZE}
  WriteRegDWORD HKCU "${APPS_KEY}" NoModify 1
  WriteRegDWORD HKCU "${APPS_KEY}" NoRepair 1

  SetDetailsPrint textonly
  !insertmacro AddFiles
  !insertmacro Shortcut "$SMPROGRAMS"
  !insertmacro ChangePath add

  WriteRegStr HKCU "${CLASSES}\.bpdesk" "" "${FILE_TYPE}"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "$(Project)"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${INSTALLED_ICON}"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open" FriendlyAppName "bpdesk"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\${PYTHON}" -m bpdesk "%1"'
  ${RefreshShellIcons}
SectionEnd

Section Uninstall
  !insertmacro RequireClosed "$INSTDIR"
  SetDetailsPrint textonly
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 "/UPGRADE" $1
  ${If} ${Errors}
    !insertmacro ChangePath remove
    Delete "$SMPROGRAMS\bpdesk.lnk"
    Delete "$DESKTOP\bpdesk.lnk"
    DeleteRegKey HKCU "${CLASSES}\.bpdesk"
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    DeleteRegKey HKCU "${APPS_KEY}"
    ${RefreshShellIcons}
    ; What the window keeps: see gui/preferences.py. Copies of unsaved work are the user's, and stay.
    DeleteRegKey HKCU "Software\bpdesk"
    Delete "$LOCALAPPDATA\bpdesk\bpdesk\bpdesk.log*"
    RMDir "$LOCALAPPDATA\bpdesk\bpdesk\recovery"
    RMDir "$LOCALAPPDATA\bpdesk\bpdesk"
    RMDir "$LOCALAPPDATA\bpdesk"
  ${EndIf}
  !insertmacro RemoveFiles
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
