---@type vim.lsp.Config
return {
  cmd = { "lba2kit", "lsp" },
  -- With TOML, the server follows names that a rename has changed and that are not saved yet.
  filetypes = { "lba2scene", "lba2impact", "toml" },
  root_dir = function(buffer, start)
    local root = vim.fs.root(buffer, "lba2kit.toml")
    if root or vim.bo[buffer].filetype ~= "toml" then
      start(root)
    end
  end,
}
