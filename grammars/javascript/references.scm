; include common-references.scm
; include jsx-references.scm

(formal_parameters (identifier) @local)
