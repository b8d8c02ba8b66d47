package io.mapjoin.input;

/**
 * One synthetic record for each fixed-width layout, built from the positions in the agencies' format specifications.
 */
public final class FixedWidthFixtures {
    public static final String ISD = buildRecord(
            1,
            "0000099990000122031030406004+61500+008250FM-12+081299999V020",
            61,
            "2701N00461220001CN0100001N9",
            88,
            "-00251+99999101321",
            106,
            "ADDAA106000091");
    public static final String ISD_LITE = "2031 03 04 06   -25 -9999 10132   270    46     8 -9999    -1";
    public static final String GSOD_HEADER = "STN--- WBAN   YEARMODA    TEMP       DEWP      SLP";
    public static final String GSOD = buildRecord(
            1,
            "099990 00012  20310304",
            27,
            "27.5 24",
            36,
            "9999.9  0  1013.2 24  9999.9  0",
            71,
            "6.2 24",
            81,
            "8.9 24",
            90,
            "14.0  999.9",
            105,
            "33.8*",
            113,
            "21.2",
            120,
            "0.04G 999.9  001000");
    public static final String DLY =
            "ZZM00099001203102TMAX" + "  -25  E" + "-9999   " + "  104 IE" + "-9999   ".repeat(28);
    public static final String ISD_HISTORY =
            buildRecord(1, "099990 00012 RØD FJELL", 44, "NO", 58, "+61.500 +008.250 +0812.0 20010101 20310304");
    public static final String ISH_HISTORY =
            buildRecord(1, "099990 00012 RØD FJELL", 44, "NO NO", 59, "+61500 +008250 +08120");
    public static final String GHCN_STATION =
            buildRecord(1, "ZZM00099001  61.5000    8.2500 -999.9", 42, "RED HILL 2 NW", 73, "GSN");
    public static final String DWD_STATION = buildRecord(
            1, "00991 20010101 20310304", 36, "812", 44, "51.5000", 55, "8.2500 Groß Rotberg (Süd)", 103, "Hessen");

    private FixedWidthFixtures() {}

    /** Builds a space-padded record from pairs of a 1-based position and the text that starts at that position. */
    private static String buildRecord(Object... positionsAndTexts) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < positionsAndTexts.length; i += 2) {
            line.append(" ".repeat((int) positionsAndTexts[i] - 1 - line.length()))
                    .append(positionsAndTexts[i + 1]);
        }
        return line.toString();
    }
}
