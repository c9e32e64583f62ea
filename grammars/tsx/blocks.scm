; include ../typescript/blocks.scm
; include ../javascript/jsx-blocks.scm
