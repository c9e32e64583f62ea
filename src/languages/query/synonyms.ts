/** Words that programmers use for one another, and abbreviations that are no prefix of their word. */
export const SYNONYMS = `
add append insert push register attach
remove delete drop erase discard unset strip
clear reset empty wipe
create make build new construct generate produce
initialize init setup prepare bootstrap
get fetch retrieve obtain lookup read load
set assign store put save write
find search locate lookup match
check test is has verify validate assert ensure
convert to transform cast coerce
format render print stringify serialize
parse decode deserialize
copy clone duplicate
merge combine concat join
split separate divide tokenize
compare equal same diff
sort order rank
iterate each loop walk traverse visit
call invoke apply run execute exec
start begin open launch
stop end finish close terminate
cancel abort interrupt
dispose destroy release free cleanup
send emit dispatch fire publish notify
handle on listener callback
update change modify refresh patch
wait delay sleep timeout timer
error err fail exception throw
size length count number
first head start beginning leading left
last tail end trailing right
maximum max largest greatest
minimum min smallest least
unique uniq distinct dedupe duplicate
cache memoize
compute calculate
sum total
show display print
settings options config preferences
function fn func callback
argument arg parameter param
property prop key field attribute
element item entry member
array list collection
string str text
message msg
context ctx
source src
destination dest dst target
directory dir folder
index idx position offset
temporary tmp
`
  .trim()
  .split('\n')
  .map((line) => line.split(' '));
