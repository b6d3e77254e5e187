if exists("b:current_syntax")
  finish
endif

syntax case ignore
syntax match lba2Command /\v\=@1<!<%(sample|flow|throw|throw_pof|throw_obj|sprite|flow_sprite|flow_obj|flow_pof|raw|raw_end)>/
syntax match lba2Operand /\v<\k+\ze\s*\=/
syntax match lba2Number /\v<-?%(0x\x+|\d+)>/
syntax match lba2Comment /\v[;#].*|^\s*end>.*/

highlight default link lba2Command Statement
highlight default link lba2Operand Identifier
highlight default link lba2Number Number
highlight default link lba2Comment Comment

let b:current_syntax = "lba2impact"
