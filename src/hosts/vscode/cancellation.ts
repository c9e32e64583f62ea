export { withSignal } from './async';
