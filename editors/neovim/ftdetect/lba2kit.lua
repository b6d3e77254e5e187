vim.filetype.add({ extension = { scene = "lba2scene", imp = "lba2impact" } })
