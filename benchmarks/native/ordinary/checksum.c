enum { FLAG = 0x7E, ESCAPE = 0x7D };
static unsigned short crc(const unsigned char *data, short size) {
    unsigned short value = 0xFFFF;
    for (short i = 0; i < size; i++) {
        value ^= (unsigned short)data[i] << 8;
        for (short bit = 0; bit < 8; bit++) value = value & 0x8000 ? value << 1 ^ 0x1021 : value << 1;
    }
    return value;
}
static short framed(unsigned char *data, short size, short *frame) {
    unsigned short value = crc(data, size);
    short count = 0;
    data[size] = value >> 8;
    frame[count++] = FLAG;
    for (short i = 0; i < size + 2; i++) {
        short byte = i <= size ? data[i] : value & 0xFF;
        if (byte == FLAG || byte == ESCAPE) { frame[count++] = ESCAPE; frame[count++] = byte ^ 0x20; }
        else frame[count++] = byte;
    }
    frame[count++] = FLAG;
    return count;
}
long run(void) {
    long check = 0;
    for (short size = 8; size < 48; size += 4) {
        unsigned char data[50];
        short frame[104], count;
        for (short n = 0; n < size; n++) data[n] = (100 + n * size) & 127;
        count = framed(data, size, frame);
        for (short i = 0; i < count; i++) check += frame[i];
        check += count;
    }
    return check;
}
