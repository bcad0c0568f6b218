@echo off
rem Without the "--", Electron exits silently when a word with a colon is followed by another word.
"%~dp0..\the-bend.exe" -- %*
