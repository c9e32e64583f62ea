include config.mk

# The compiler.
CC ?= cc
SOURCES := main.c \
  cart.c
OBJECTS = $(SOURCES:.c=.o)

define announce
@echo "done: $(1)"
endef

ifdef DEBUG
export FLAGS = -g
endif

.PHONY: all clean

all: shop ## Builds everything.

shop: $(OBJECTS)
	$(CC) -o $@ $^

	$(call announce,$@)

%.o: %.c
	$(CC) $(FLAGS) -c $<

# Runs the tests.
.PHONY: test
test: shop
ifdef DEBUG
	./shop --test --verbose
else
	./shop --test
endif

debug: FLAGS += -O0

clean distclean:
	rm -f shop \
  $(OBJECTS)
