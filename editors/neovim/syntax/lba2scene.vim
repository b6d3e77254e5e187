if exists("b:current_syntax")
  finish
endif

syntax case ignore
syntax match lba2Statement /\v%(^|[;{}:])@1<=\s*\zs\K\k*/
syntax match lba2Condition /\v<\K\k*\ze\(/
syntax match lba2Section /\v%(^|[;{}:])@1<=\s*\zs%(actor|behaviour|label|point|var|zone|hero|life|settings|sound|ambient|track)>/
syntax match lba2Number /\v<-?%(0x\x+|\d+)>/
syntax match lba2Anchor /@\k\+/
syntax match lba2Operator /->\|[=!<>]=\|[<>]/
syntax match lba2String /"[^"]*"/
syntax match lba2Comment /#.*/
syntax keyword lba2Control if if_edge if_once else switch case default break fall_through return goto and or
syntax keyword lba2Constant none on off

highlight default link lba2Statement Function
highlight default link lba2Condition Function
highlight default link lba2Section Structure
highlight default link lba2Number Number
highlight default link lba2Anchor Label
highlight default link lba2Operator Operator
highlight default link lba2String String
highlight default link lba2Comment Comment
highlight default link lba2Control Conditional
highlight default link lba2Constant Constant

let b:current_syntax = "lba2scene"
