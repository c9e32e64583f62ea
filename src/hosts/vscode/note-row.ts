export { themeIcon } from './tree';
