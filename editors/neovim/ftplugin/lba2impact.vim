setlocal commentstring=;\ %s iskeyword+=-
