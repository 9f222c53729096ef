-- Names the server that a proxy picks for KEYS[1]. Changes nothing.
return string.match(redis.call('INFO', 'server'), 'run_id:(%x+)')
