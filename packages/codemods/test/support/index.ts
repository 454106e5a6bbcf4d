export * from './fix-project.js';
export * from './pairs.js';
export * from './project.js';
export * from './servers.js';
