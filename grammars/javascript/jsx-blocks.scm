(jsx_element open_tag: (_) @head) @block.element @statements
(jsx_self_closing_element) @block.element @head
