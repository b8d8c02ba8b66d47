package io.mapjoin.input.detect;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.input.table.ColumnSelection;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.KeySpec;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnDetectionTest extends DetectionFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        -2.5                 | NUMBER
        1,5                  | NUMBER
        1e-3                 | NUMBER
        80%                  | NUMBER
        2031-03-04T06:00:00Z | NUMBER
        04/03/2031 06:00     | NUMBER
        ''                   | EMPTY
        NA                   | EMPTY
        '#N/A'               | EMPTY
        --                   | EMPTY
        K7                   | TEXT
        E12                  | TEXT
        Harbour              | TEXT
        """)
    void classifiesField(String field, FieldType expectedType) {
        assertThat(FieldType.of(field)).isEqualTo(expectedType);
    }

    @Test
    void columnTypeIsMostFrequentTypeOfNonEmptyValues() {
        InputTable table = detectWeather("id,temp,rain,flag\nK7,1,NA,a\nK7,frozen,,b\nK9,3,NA,7\nK9,NA,,\n");
        assertThat(table.getRepresentativeFile().types())
                .containsExactly(FieldType.TEXT, FieldType.NUMBER, FieldType.EMPTY, FieldType.TEXT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        K7,2031-03-04,1 K9,2031-03-05,2                   | OTHER TIME OTHER
        K7,1,4.3.2031 K9,2,5.3.2031                       | OTHER OTHER TIME
        K7,1,20310304 K9,2,20310305                       | OTHER OTHER TIME
        K7,2031,3,4,1 K9,2031,12,31,2                     | OTHER YEAR MONTH DAY OTHER
        K7,2031,3,4,1 K9,2031,13,31,2                     | OTHER OTHER OTHER OTHER OTHER
        20310304,1.5 20310305,2.5 20310306,3.5            | TIME OTHER
        20110101,1.5 20110101,2.5 20110102,3.5            | OTHER OTHER
        id,date,checked K7,1,2031-03-04 K9,2,2031-03-05   | ID TIME OTHER
        """)
    void detectsTimeColumnsByValueUnlessHeaderNamesOne(String lines, String expectedRoles) {
        assertThat(detectWeather(lines.replace(' ', '\n')).getColumns().stream()
                        .map(column -> column.role().name())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(expectedRoles);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        id,town,operator/K7,Rye,Port Office of the South/K9,Wick,Highland Weather Trust     | 1
        id,operator,town/K7,Port Office,Rye/K9,Highland Trust,Wick                          | 2
        id,operator_name,mast/K7,Port Office,Rye/K9,Highland Trust,Wick                     | 2
        id,city,display name/K7,Southampton,Quay/K9,Inverness,Fell                          | 2
        id,city,airport/K7,Southampton,Eastleigh/K9,Inverness,Dalcross                      | 2
        id,site,mast/K7,QQA,Rye/K9,QQB,Wick                                                 | 2
        id,remarks,town/K7,moved,RYE/K9,closed,AYR                                          | 2
        K7,Rye,Port Office/K9,Wick,Highland Trust                                           | 1
        K7,Port Office of the South,Rye/K9,Weather Trust of the Highlands,Wick              | 2
        K7,Scotland,Ayr/K8,Scotland,Wick/K9,England,Rye                                     | 2
        K7,GB,EG01,Rye/K9,IE,EI02,Cobh                                                      | 3
        id,lat,lon/K7,50.9,0.7/K9,58.4,-3.1                                                 | -1
        """)
    void selectsNameColumn(String lines, int expectedIndex) {
        InputTable table = detectStations(lines.replace('/', '\n'));
        assertThat(ColumnSelection.findNameColumn(table, KeySpec.of(0))).isEqualTo(expectedIndex);
    }
}
