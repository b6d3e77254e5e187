const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** The texts that give or use names. The server follows them while they are unsaved. */
const NAMING = ["**/names.toml", "**/{entities,rooms,islands,holomap,sprites}/**/*.toml"];

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
exports.activate = () => {
  const command = vscode.workspace.getConfiguration("lba2kit").get("path", "lba2kit");
  const documentSelector = [
    { language: "lba2scene" },
    { language: "lba2impact" },
    ...NAMING.map((pattern) => ({ scheme: "file", pattern })),
  ];
  client = new LanguageClient("lba2kit", { command, args: ["lsp"] }, { documentSelector });
  return client.start();
};

/** @returns {Promise<void> | undefined} */
exports.deactivate = () => client?.stop();
