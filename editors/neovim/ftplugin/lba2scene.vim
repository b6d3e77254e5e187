setlocal commentstring=#\ %s iskeyword+=- expandtab shiftwidth=2
