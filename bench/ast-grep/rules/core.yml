# The peer: one pattern for each core rule, with clients known only by name.
id: keys
language: tsx
rule:
  pattern: $CLIENT.keys($PATTERN)
constraints:
  CLIENT:
    regex: (?i)redis
---
id: set-without-ttl
language: tsx
rule:
  any:
    - pattern: $CLIENT.set($KEY, $VALUE)
    - pattern: $CLIENT.setnx($KEY, $VALUE)
constraints:
  CLIENT:
    regex: (?i)redis
---
id: separate-expire
language: tsx
rule:
  any:
    - pattern: await $CLIENT.expire($$$)
    - pattern: await $CLIENT.pexpire($$$)
constraints:
  CLIENT:
    regex: (?i)redis
---
id: client-in-function
language: tsx
rule:
  any:
    - pattern: new Redis($$$)
    - pattern: new IORedis($$$)
    - pattern: createClient($$$)
  inside:
    stopBy: end
    any:
      - kind: arrow_function
      - kind: function_declaration
      - kind: method_definition
---
id: lock-deleted
language: tsx
rule:
  pattern: $CLIENT.del($KEY)
constraints:
  CLIENT:
    regex: (?i)redis
  KEY:
    regex: (?i)lock
---
id: await-in-loop
language: tsx
rule:
  pattern: await $CLIENT.$METHOD($$$)
  inside:
    stopBy: end
    any:
      - kind: for_statement
      - kind: for_in_statement
constraints:
  CLIENT:
    regex: (?i)redis
