import { setUpElectron, setUpPackages } from './set-up.mjs';

await setUpPackages();
console.log((await setUpElectron()).path);
