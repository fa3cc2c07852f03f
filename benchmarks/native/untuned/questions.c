typedef struct Node { short value; struct Node *left, *right; } Node;
static Node pool[90], *next = pool;
static Node *insert(Node *node, short value) {
    if (!node) { next->value = value; next->left = next->right = 0; return next++; }
    if (value < node->value) node->left = insert(node->left, value);
    else if (value > node->value) node->right = insert(node->right, value);
    return node;
}
static short questions(const Node *node, short value) {
    short asked = 0;
    for (; node && node->value != value; asked++) node = value < node->value ? node->left : node->right;
    return asked;
}
long run(void) {
    Node *root = 0;
    unsigned short x = 5;
    short total = 0;
    for (short turn = 0; turn < 90; turn++) { x = (unsigned short)(x * 57 + 31) % 499; root = insert(root, x); }
    for (short value = 0; value < 499; value += 3) total += questions(root, value);
    return total;
}
