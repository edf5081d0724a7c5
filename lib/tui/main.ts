export function review(): void {}
