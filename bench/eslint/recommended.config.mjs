import redis from '../../dist/eslint-plugin.js';
import noRule from './no-rule.config.mjs';

export default [...noRule, redis.configs.recommended];
