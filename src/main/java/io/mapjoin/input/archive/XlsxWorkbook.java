package io.mapjoin.input.archive;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an .xlsx workbook that its sheets share: the sheet list, the shared strings and the number formats.
 * FastExcel's reader is not used, because it rejects ISO date cells and workbooks without a styles part.
 */
final class XlsxWorkbook implements Closeable {
    private final ZipFile zip;
    /** The entries by part name, which is case-insensitive. */
    private final Map<String, ZipArchiveEntry> entriesByName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final List<Sheet> sheets = new ArrayList<>();
    private final List<String> sharedStrings = new ArrayList<>();
    private final List<ExcelCellFormatter> formattersByStyle = new ArrayList<>();
    private @Nullable XmlCursor sharedStringCursor;
    private boolean uses1904Dates;
    private boolean recalculatesOnLoad;

    record Sheet(String name, boolean hidden, String partName) {}

    /** Reads the sheet list and the styles. {@code zip} must stay open while this workbook is used. */
    XlsxWorkbook(ZipFile zip) throws IOException, XMLStreamException {
        this.zip = zip;
        zip.getEntries().asIterator().forEachRemaining(entry -> entriesByName.put(entry.getName(), entry));
        Map<String, String> partNamesById = new HashMap<>();
        Map<String, String> partNamesByType =
                new HashMap<>(Map.of("styles", "xl/styles.xml", "sharedStrings", "xl/sharedStrings.xml"));
        try (XmlCursor xml = openPart("xl/_rels/workbook.xml.rels")) {
            while (xml.findElement("Relationship", "Relationships")) {
                String target = xml.getRequiredAttribute("Target");
                String partName =
                        target.startsWith("/") ? target.substring(1) : FilenameUtils.normalize("xl/" + target, true);
                partNamesById.put(xml.getRequiredAttribute("Id"), partName);
                partNamesByType.put(FilenameUtils.getName(xml.getRequiredAttribute("Type")), partName);
            }
        }
        readSheetList(partNamesById);
        String stylesPartName = partNamesByType.get("styles");
        if (stylesPartName != null && entriesByName.containsKey(stylesPartName)) {
            readStyles(stylesPartName);
        }
        String stringsPartName = partNamesByType.get("sharedStrings");
        if (stringsPartName != null && entriesByName.containsKey(stringsPartName)) {
            sharedStringCursor = openPart(stringsPartName);
        }
    }

    private void readSheetList(Map<String, String> partNamesById) throws IOException, XMLStreamException {
        try (XmlCursor xml = openPart("xl/workbook.xml")) {
            while (xml.findAnyElement("workbook")) {
                switch (xml.getName()) {
                    case "workbookPr" -> uses1904Dates |= xml.isAttributeTrue("date1904");
                    case "calcPr" -> recalculatesOnLoad = xml.isAttributeTrue("fullCalcOnLoad");
                    case "sheet" ->
                        sheets.add(new Sheet(
                                xml.getRequiredAttribute("name"),
                                !xml.getAttribute("state", "visible").equals("visible"),
                                partNamesById.getOrDefault(xml.getRequiredAttribute("id"), "")));
                    default -> {}
                }
            }
        }
    }

    private void readStyles(String partName) throws IOException, XMLStreamException {
        Map<String, String> formatCodesById = new HashMap<>();
        try (XmlCursor xml = openPart(partName)) {
            while (xml.findAnyElement("styleSheet")) {
                if (xml.getName().equals("numFmt")) {
                    formatCodesById.put(xml.getRequiredAttribute("numFmtId"), xml.getAttribute("formatCode", ""));
                } else if (xml.getName().equals("cellXfs")) {
                    while (xml.findElement("xf", "cellXfs")) {
                        String formatId = xml.getAttribute("numFmtId", "0");
                        formattersByStyle.add(ExcelCellFormatter.of(
                                Integer.parseInt(formatId), formatCodesById.get(formatId), uses1904Dates));
                    }
                }
            }
        }
    }

    XmlCursor openPart(String partName) throws IOException, XMLStreamException {
        ZipArchiveEntry entry = entriesByName.get(partName);
        if (entry == null) {
            throw new XMLStreamException("The workbook has no part " + partName);
        }
        return new XmlCursor(zip.getInputStream(entry));
    }

    List<Sheet> getSheets() {
        return sheets;
    }

    /** Returns true if the workbook tells the spreadsheet program not to rely on the stored values of formulas. */
    boolean recalculatesOnLoad() {
        return recalculatesOnLoad;
    }

    /** Parses the shared strings only up to {@code index}, so that a preview does not read all of them. */
    String getSharedString(int index) throws XMLStreamException {
        while (index >= sharedStrings.size()
                && sharedStringCursor != null
                && sharedStringCursor.findElement("si", "sst")) {
            sharedStrings.add(readRichText(sharedStringCursor));
        }
        return sharedStrings.get(index);
    }

    /** Returns the text runs of the current element, without its phonetic annotations. */
    static String readRichText(XmlCursor xml) throws XMLStreamException {
        String elementName = xml.getName();
        StringBuilder text = new StringBuilder();
        while (xml.findAnyElement(elementName)) {
            if (xml.getName().equals("rPh")) {
                xml.skipElement();
            } else if (xml.getName().equals("t")) {
                text.append(xml.readText());
            }
        }
        return ExcelCellFormatter.formatText(text.toString());
    }

    ExcelCellFormatter getFormatter(int styleIndex) {
        return styleIndex < formattersByStyle.size() ? formattersByStyle.get(styleIndex) : ExcelCellFormatter.GENERAL;
    }

    @Override
    public void close() throws IOException {
        if (sharedStringCursor != null) {
            sharedStringCursor.close();
        }
    }
}
