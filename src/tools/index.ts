import { editTool } from './edit/tool';
import { grepTool } from './grep/tool';
import { linesTool } from './lines/tool';
import { searchTool } from './search/tool';
import { skeletonTool } from './skeleton/tool';
import { symbolTool } from './symbol/tool';
import type { Tool } from './tool';

export const TOOLS: readonly Tool[] = [searchTool, symbolTool, skeletonTool, linesTool, grepTool, editTool];

export function toolNamed(name: string): Tool {
  const tool = TOOLS.find((candidate) => candidate.name === name);
  if (!tool)
    throw new Error(`There is no tool called ${name}. The tools are ${TOOLS.map((known) => known.name).join(', ')}.`);
  return tool;
}
