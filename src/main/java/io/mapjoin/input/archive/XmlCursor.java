package io.mapjoin.input.archive;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Moves forward through an XML document by local names. Namespaces differ between strict and transitional .xlsx. */
final class XmlCursor implements Closeable {
    private static final XMLInputFactory FACTORY = createFactory();

    private final InputStream in;
    private final XMLStreamReader reader;

    XmlCursor(InputStream in) throws XMLStreamException {
        this.in = in;
        reader = FACTORY.createXMLStreamReader(in);
    }

    private static XMLInputFactory createFactory() {
        XMLInputFactory factory = XMLInputFactory.newFactory();
        // An input file must not make the parser read other files or URLs.
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        return factory;
    }

    /** Advances to the next start tag. Returns false if the end tag of {@code ancestorName} comes first. */
    boolean findAnyElement(String ancestorName) throws XMLStreamException {
        int event;
        do {
            event = reader.next();
            if (event == XMLStreamConstants.END_DOCUMENT) {
                throw new XMLStreamException("The document has no element " + ancestorName);
            }
        } while (event != XMLStreamConstants.START_ELEMENT
                && !(event == XMLStreamConstants.END_ELEMENT && getName().equals(ancestorName)));
        return event == XMLStreamConstants.START_ELEMENT;
    }

    /**
     * Advances to the next start tag of {@code name}. Returns false if the end tag of {@code ancestorName} comes first.
     */
    boolean findElement(String name, String ancestorName) throws XMLStreamException {
        while (findAnyElement(ancestorName)) {
            if (getName().equals(name)) {
                return true;
            }
        }
        return false;
    }

    void skipElement() throws XMLStreamException {
        findElement("", getName());
    }

    String getName() {
        return reader.getLocalName();
    }

    String readText() throws XMLStreamException {
        return reader.getElementText();
    }

    String getAttribute(String name, String defaultValue) {
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            if (reader.getAttributeLocalName(i).equals(name)) {
                return reader.getAttributeValue(i);
            }
        }
        return defaultValue;
    }

    String getRequiredAttribute(String name) throws XMLStreamException {
        String value = getAttribute(name, "");
        if (value.isEmpty()) {
            throw new XMLStreamException("The element " + getName() + " has no attribute " + name);
        }
        return value;
    }

    boolean isAttributeTrue(String name) {
        return getAttribute(name, "").matches("1|true");
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
