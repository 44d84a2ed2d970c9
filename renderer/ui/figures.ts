export { counted, duration, figure } from '../../shared/text/figures';
