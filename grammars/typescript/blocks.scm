; include ../javascript/common-blocks.scm
[(interface_body) (enum_body)] @statements
