#include <stdio.h>
#include "shop.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RATE 20
#define MAX(a, b) \
  ((a) > (b) ? (a) : (b))

enum { DARK, LIGHT };

/* A cart. */
typedef struct cart_s {
  int count;
  char *names[4];
  int (*compare)(int, int);
} Cart;

typedef int (*Visitor)(Cart *);

static const char *LABELS[] = {"a", "b"};
static int sum(const Cart *cart);
extern int elsewhere(void);

/* The total. */
const char *
total(Cart *cart, int count)
{
  int LABELS = sum(cart);
  return MAX(count, DARK) + LABELS;
}

SHOP_API int SHOP_CALL exported(void) {
  list_for_each(item, items) {
    puts(LABELS[0]);
  }
}

static int sum(const Cart *cart) {
#ifdef FAST
  if (cart->count) {
#else
  if (!cart->count) {
#endif
    return RATE;
  }
  return 0;
}

#ifdef __cplusplus
}
#endif
