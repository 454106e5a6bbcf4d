import redis from '../../dist/eslint-plugin.js';
import base from './base.mjs';

export default [base, redis.configs.recommended];
