-- An inner equi-join with a range filter is faster here than a left join or an ASOF JOIN.
SET preserve_insertion_order = false;
COPY (
  SELECT weather.id, name, time, temperature
  FROM read_csv('weather', delim = '\t', quote = '', header = false, auto_detect = false,
                columns = {id: 'TEXT', time: 'BIGINT', temperature: 'TEXT'}) AS weather
  JOIN (
    SELECT id, name, strftime("begin", '%Y%m%d0000')::BIGINT AS first_time,
           coalesce(strftime("end", '%Y%m%d2359')::BIGINT, 999912312359) AS last_time
    FROM read_csv('stations')
  ) AS periods ON weather.id = periods.id AND time BETWEEN first_time AND last_time
) TO 'out' (FORMAT csv, DELIMITER '\t', QUOTE '', HEADER false, PER_THREAD_OUTPUT);
