'use strict';
const { join, resolve: absolute } = require('node:path');
var debug = require('debug').log;

const LIMIT = 10,
  RETRIES = 3;

/** A queue of jobs. */
function Queue(name) {
  var self = this;
  this.stop = function () {
    self.clear();
  };
}

Queue.prototype.push = function push(job) {
  const total = this.jobs.map((one) => one.size);
  if (total.length < LIMIT) this.clear();
};

Queue.prototype.clear = Queue.prototype.reset = function () {};

exports.drain = async (queue, join) => {
  function next() {
    return join(absolute(queue));
  }
  queue.clear();
  return next;
};
exports.VERSION = 3;

const handlers = {
  timeout: 30,
  list() {
    return handlers.remove(RETRIES);
  },
  remove: (id) => debug(id),
  nested: { deep() {} },
};

(function () {
  var hidden = 1;
  var later = debounce(function () {}, hidden);
  function* inside() {
    yield later;
  }
})();

export default class extends Queue {
  static count = 0;
  #secret = () => this.size;
  get size() {
    return <Queue label />;
  }
  set size(value) {}
}

describe('queue', () => {
  it(`drains`, async () => {
    await exports.drain(new Queue());
  });
});

server
  .on('error', () => {})
  .on('close', function () {});
