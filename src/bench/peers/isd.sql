SET preserve_insertion_order = false;
COPY (
  SELECT id, name, time, temperature, quality
  FROM (
    SELECT substr(line, 5, 6) || '-' || substr(line, 11, 5) AS id, substr(line, 16, 12) AS time,
           nullif(substr(line, 88, 5)::INTEGER, 9999) AS temperature, substr(line, 93, 1) AS quality
    FROM read_csv('weather/*.gz', delim = '\t', quote = '', header = false, auto_detect = false,
                  columns = {line: 'TEXT'})
  )
  LEFT JOIN (
    SELECT USAF || '-' || WBAN AS id, "STATION NAME" AS name FROM read_csv('stations', all_varchar = true)
  ) USING (id)
) TO 'out' (FORMAT csv, DELIMITER '\t', QUOTE '', HEADER false, PER_THREAD_OUTPUT);
