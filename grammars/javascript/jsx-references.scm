; <label> is markup, and <Label> a reference.
([
  (jsx_opening_element name: (identifier) @ignored)
  (jsx_closing_element name: (identifier) @ignored)
  (jsx_self_closing_element name: (identifier) @ignored)
] (#match? @ignored "^[a-z]"))
