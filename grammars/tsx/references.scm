; include ../typescript/references.scm
; include ../javascript/jsx-references.scm
