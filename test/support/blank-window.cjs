// A bare Chromium window, for tests of pages that need no main process.
const { app, BrowserWindow } = require("electron");

app.commandLine.appendSwitch("ignore-gpu-blocklist");
app.commandLine.appendSwitch("enable-unsafe-swiftshader");
app.once("ready", () => void new BrowserWindow({ width: 960, height: 540, frame: false }).loadURL("about:blank"));
