<template>
  <form id="login" class="login-box" @submit.prevent="signIn(user)">
    <template v-if="count < LIMIT">{{ `${user.name}` }}</template>
    <date-picker :style="{ count: 1 }" />
    <Input ref="field">text</Input>
    <p v-pre>{{ open</p>
  </form>
</template>

<script lang="ts">
export const LIMIT = 3;
</script>

<script setup lang="ts">
import { ref } from 'vue';
import DatePicker from './DatePicker.vue';

const user = ref({ name: '' });
const field = ref();
const style = 'red';
let count = 0;

/** Signs the user in. */
function signIn(name: string) {
  return count++ < LIMIT && name;
}
</script>

<style lang="scss" scoped>
.login-box {
  color: v-bind(style);

  &:hover {
    width: 54px;
  }
}
</style>

<style lang="stylus">
.a
  color red
</style>
