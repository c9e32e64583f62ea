; include common.scm
