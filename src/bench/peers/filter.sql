SET preserve_insertion_order = false;
COPY (
  SELECT id, name, time, temperature
  FROM read_csv('weather', delim = '\t', quote = '', header = false, auto_detect = false,
                columns = {id: 'TEXT', time: 'TEXT', temperature: 'INTEGER'}) AS weather
  LEFT JOIN read_csv('stations', delim = '\t', quote = '', header = false, auto_detect = false,
                     columns = {id: 'TEXT', name: 'TEXT'}) USING (id)
  WHERE temperature >= 393 AND temperature <> 9999
) TO 'out' (FORMAT csv, DELIMITER '\t', QUOTE '', HEADER false, PER_THREAD_OUTPUT);
