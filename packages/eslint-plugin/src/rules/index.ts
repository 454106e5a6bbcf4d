export const rules: { name: string }[] = [];
