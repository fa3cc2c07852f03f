typedef struct Node { short weight; struct Node *left, *right; } Node;
static const char text[] = "it is a truth universally acknowledged, that a single man in possession of a good fortune must be in want";
static Node pool[64], *nodes[32], *by_letter[128];
static short bits(const Node *node, short depth) {
    return node->left ? bits(node->left, depth + 1) + bits(node->right, depth + 1) : node->weight * depth;
}
static short size(const char *p) {
    Node *unused = pool;
    short n = 0;
    for (short i = 0; i < 128; i++) by_letter[i] = 0;
    for (; *p; p++) {
        Node **place = by_letter + *p;
        if (!*place) { *place = nodes[n++] = unused++; (*place)->weight = 0; (*place)->left = 0; }
        (*place)->weight++;
    }
    while (n > 1) {
        for (short i = 1; i < n; i++) {
            Node *node = nodes[i];
            short j = i;
            for (; j && nodes[j - 1]->weight < node->weight; j--) nodes[j] = nodes[j - 1];
            nodes[j] = node;
        }
        unused->left = nodes[--n];
        unused->right = nodes[n - 1];
        unused->weight = unused->left->weight + unused->right->weight;
        nodes[n - 1] = unused++;
    }
    return bits(nodes[0], 0);
}
long run(void) {
    long total = 0;
    for (short start = 0; start < 50; start += 10) total += size(text + start);
    return total;
}
