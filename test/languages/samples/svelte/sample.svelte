<script lang="ts" generics="T extends Array<string>">
  import { writable } from 'svelte/store';
  import Row from './Row.svelte';

  const total = writable(0);
  let items: T[] = $state([]);

  function bump(step: number) {
    total.update((old) => old + step);
  }
</script>

{#snippet label(text)}
  <b>{text}</b>
{/snippet}

{#if items.length < 3}
  <button id="more" class="big {items.length > 1 ? "on" : ''}" onclick={() => bump(1)}>
    {@render label('}')} {$total}
  </button>
{:else}
  <ul>
    {#each items as item}<li><Row {item} />{/each}
  </ul>
{/if}

<style>
  .big {
    font-size: 2em;
  }
</style>
