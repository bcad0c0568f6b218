; Steps that electron-builder adds to the Windows installer and uninstaller.

; Adds the folder that holds the-bend.cmd to the system's PATH, or removes it. PowerShell does this because NSIS would
; cut a long PATH short. The registry is used directly, so that entries such as %SystemRoot% stay unexpanded.
!macro editPath entriesToAdd
  System::Call 'Kernel32::SetEnvironmentVariable(t "THE_BEND_BIN", t "$INSTDIR\bin")'
  nsExec::Exec `"$SYSDIR\WindowsPowerShell\v1.0\powershell.exe" -NoProfile -NonInteractive -Command "\
    $$key = [Microsoft.Win32.Registry]::LocalMachine.OpenSubKey('SYSTEM\CurrentControlSet\Control\Session Manager\Environment', $$true); \
    $$entries = @($$key.GetValue('Path', '', 'DoNotExpandEnvironmentNames').Split(';') | Where-Object { $$_ -and $$_ -ne $$env:THE_BEND_BIN }); \
    $$key.SetValue('Path', (($$entries + @(${entriesToAdd})) -join ';'), 'ExpandString')"`
  Pop $0
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=5000
!macroend

!macro removeFirewallRule
  nsExec::Exec '"$SYSDIR\netsh.exe" advfirewall firewall delete rule name="The Bend"'
  Pop $0
!macroend

!macro customInstall
  ; Without a rule, Windows asks on the wall the first time that the show listens on the network.
  ; The rule opens nothing by itself: the show listens only on loopback until a setting says otherwise.
  !insertmacro removeFirewallRule
  nsExec::Exec '"$SYSDIR\netsh.exe" advfirewall firewall add rule name="The Bend" dir=in action=allow program="$INSTDIR\the-bend.exe" profile=any'
  Pop $0
  !insertmacro editPath "$$env:THE_BEND_BIN"
!macroend

!macro customUnInstall
  ; An upgrade runs the old uninstaller first, and must keep the task.
  ${ifNot} ${isUpdated}
    nsExec::Exec '"$SYSDIR\schtasks.exe" /delete /f /tn "The Bend"'
    Pop $0
    !insertmacro removeFirewallRule
    !insertmacro editPath ""
  ${endIf}
!macroend
