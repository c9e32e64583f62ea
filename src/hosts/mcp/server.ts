import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type Tool as Definition,
} from '@modelcontextprotocol/sdk/types.js';
import { LIMITS } from '../../base/limits';
import { TOOLS } from '../../tools';
import { inputSchemaOf } from '../../tools/arguments/schema';
import type { Tool } from '../../tools/tool';
import { onStopSignal, packageVersion, type ProcessOptions, readPackageFile, toolRunner } from '../process';
import { serverInstructions } from './instructions';

/** The SDK hangs up on a longer message, so leave room for the tool's own limit to answer first. */
const LARGEST_MESSAGE = 2 * LIMITS.editBytes;

/** Serves the tools on stdio. The process ends by itself once stdin has, and the last call is answered. */
export async function serve(options: ProcessOptions): Promise<void> {
  const { distDir, readOnly } = options;
  const run = toolRunner(options);
  const dropped = TOOLS.filter((tool) => readOnly && !tool.readOnly);
  const offered = TOOLS.filter((tool) => !dropped.includes(tool));
  const instructions = serverInstructions(readPackageFile(distDir, 'media/keyhole.instructions.md'), dropped);

  // The SDK's McpServer would reject input that the tools accept, such as "7" for 7.
  const server = new Server(
    { name: 'keyhole', title: 'Keyhole', version: packageVersion(distDir) },
    { capabilities: { tools: {} }, instructions },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: offered.map(definitionOf) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    const tool = offered.find(({ name }) => name === params.name);
    if (!tool) {
      const names = offered.map(({ name }) => name).join(', ');
      throw new McpError(ErrorCode.InvalidParams, `There is no tool called ${params.name}. The tools are ${names}.`);
    }
    const { text, error, isJson } = await run(tool, params.arguments ?? {}, signal);
    return { content: [{ type: 'text', text }], isError: !!error && !isJson };
  });
  server.onerror = (error) => console.error(`keyhole: ${error.message}`);
  server.onclose = () => process.stdin.destroy();

  const stop = (): void => void server.close();
  onStopSignal(stop);
  process.stdout.on('error', stop);
  await server.connect(new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: LARGEST_MESSAGE }));
}

function definitionOf(tool: Tool): Definition {
  const { name, title, description, readOnly } = tool;
  return {
    name,
    title,
    description,
    inputSchema: { ...inputSchemaOf(tool) },
    annotations: { readOnlyHint: readOnly, destructiveHint: !readOnly, idempotentHint: readOnly, openWorldHint: false },
  };
}
