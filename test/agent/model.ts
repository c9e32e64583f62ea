import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';

/** A chat-completions endpoint on loopback that plays a script instead of thinking. */
export class ScriptedModel {
  /** The bodies of the agent loop's requests since the last `play`. */
  requests = [];
  #steps = [];
  #callsMade = 0;
  #server = http.createServer((request, response) => this.#answer(request, response));

  async listen() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${this.#server.address().port}/v1/chat/completions`;
  }

  /** Each step is one turn: a function from the tool results so far to `{ name, input }`. Then the model says `last`. */
  play(steps, last) {
    this.requests = [];
    this.#steps = steps;
    this.last = last;
    this.failure = undefined;
  }

  async #answer(request, response) {
    const body = await json(request);
    // Requests without tools ask for a title or for progress text.
    const message = body.tools?.length > 0 ? this.#nextTurn(body) : { content: 'Scripted' };
    const events = [
      { delta: { role: 'assistant', ...message }, finish_reason: null },
      { delta: {}, finish_reason: message.tool_calls ? 'tool_calls' : 'stop' },
    ].map((choice) => JSON.stringify({ id: 'scripted', choices: [{ index: 0, ...choice }] }));
    response.setHeader('content-type', 'text/event-stream');
    response.end([...events, '[DONE]'].map((data) => `data: ${data}\n\n`).join(''));
  }

  #nextTurn(body) {
    this.requests.push(body);
    const results = toolResults(body);
    try {
      const call = this.#steps[results.length]?.(results);
      if (call) {
        const spoken = { name: call.name, arguments: JSON.stringify(call.input) };
        return { tool_calls: [{ index: 0, id: `call_${++this.#callsMade}`, type: 'function', function: spoken }] };
      }
    } catch (error) {
      this.failure = error;
    }
    return { content: this.last };
  }
}

export const textOf = ({ content }) =>
  Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? '');

export const toolResults = (request) => request.messages.filter(({ role }) => role === 'tool').map(textOf);
