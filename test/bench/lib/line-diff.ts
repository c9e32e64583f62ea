import { diffArrays } from 'diff';

/** The baseline for a stale edit: a target lands wherever a plain line diff keeps all of its lines together. */
export function byLineDiff(before: string[], after: string[]) {
  const changes = diffArrays(before, after);
  return (target: { from: number; to: number }) => {
    let [old, fresh] = [1, 1];
    for (const { added, removed, count } of changes) {
      if (!added && !removed && old <= target.from && target.to < old + count) return fresh + target.from - old;
      if (!added) old += count;
      if (!removed) fresh += count;
    }
    return undefined;
  };
}
