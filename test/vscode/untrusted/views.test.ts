import { afterTest } from '../support';
import { CART_TOP, eventually, hideViews, makeCart, showViews, skeleton } from '../ui/window';

describe('the skeleton view in Restricted Mode', () => {
  it('lists the symbols of the active file', async () => {
    afterTest(hideViews);
    await showViews();
    await makeCart().open();
    await eventually(() => skeleton.labels(2), CART_TOP);
  });
});
