; include ../typescript/definitions.scm
