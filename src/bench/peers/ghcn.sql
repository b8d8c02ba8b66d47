SET preserve_insertion_order = false;
COPY (
  SELECT id, name, weather.* EXCLUDE (id)
  FROM read_csv('weather', delim = ',', quote = '', header = false, all_varchar = true, names = ['id']) AS weather
  LEFT JOIN (
    SELECT line[1:11] AS id, trim(line[42:71]) AS name
    FROM read_csv('stations', delim = '\t', quote = '', header = false, auto_detect = false, columns = {line: 'TEXT'})
  ) USING (id)
) TO 'out' (FORMAT csv, DELIMITER '\t', QUOTE '', HEADER false, PER_THREAD_OUTPUT);
