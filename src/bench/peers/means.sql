COPY (
  WITH days AS (
    SELECT substr(line, 5, 6) || '-' || substr(line, 11, 5) AS id, substr(line, 16, 8) AS day,
           avg(nullif(substr(line, 88, 5)::INTEGER, 9999) / 10) AS day_mean
    FROM read_csv('weather/*.gz', delim = '\t', quote = '', header = false, auto_detect = false,
                  columns = {line: 'TEXT'})
    WHERE substr(line, 93, 1) NOT IN ('2', '3', '6', '7')
    GROUP BY ALL
  )
  SELECT id, name, substr(day, 1, 4) || '-' || substr(day, 5, 2) AS month, avg(day_mean) AS temperature_mean
  FROM days
  LEFT JOIN (
    SELECT USAF || '-' || WBAN AS id, "STATION NAME" AS name FROM read_csv('stations', all_varchar = true)
  ) USING (id)
  GROUP BY ALL
  ORDER BY ALL
) TO 'out.csv' (FORMAT csv);
