SET preserve_insertion_order = false;
COPY (
  SELECT id, name, time, nullif(temperature, 9999) / 10 AS temperature
  FROM read_csv('weather', delim = '\t', quote = '', header = false, auto_detect = false, timestampformat = '%Y%m%d%H%M',
                columns = {id: 'TEXT', time: 'TIMESTAMP', temperature: 'INTEGER'}) AS weather
  LEFT JOIN read_csv('stations', delim = '\t', quote = '', header = false, auto_detect = false,
                     columns = {id: 'TEXT', name: 'TEXT'}) USING (id)
) TO 'out.csv' (FORMAT csv);
