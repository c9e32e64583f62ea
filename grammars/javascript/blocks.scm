; include common-blocks.scm
; include jsx-blocks.scm
