import { ipcRenderer } from "electron";

// A page gets one port to the main process, and no other access to Electron.
ipcRenderer.once("port", ({ ports }) => window.postMessage("port", "/", ports));
