static const char *const words[] = {"car", "cart", "care", "cat", "dog", "dot", "dote", "do", "ant", "and", "anchor", "carton", "door", "an"};
typedef struct Node { struct Node *children[26]; short words; } Node;
static Node pool[40], *unused = pool;
static Node *new_node(void) {
    Node *node = unused++;
    for (short i = 0; i < 26; i++) node->children[i] = 0;
    node->words = 0;
    return node;
}
static void insert(Node *node, const char *word) {
    for (; *word; word++) {
        Node **child = node->children + (*word - 'a');
        if (!*child) *child = new_node();
        (node = *child)->words++;
    }
}
static short beginning_with(const Node *node, const char *start, short most) {
    for (; most && *start; start++, most--) if (!(node = node->children[*start - 'a'])) return 0;
    return node->words;
}
long run(void) {
    Node *root = new_node();
    long check = 0;
    for (short i = 0; i < 14; i++) {
        insert(root, words[i]);
        for (short j = 0; j < 14; j++) check += beginning_with(root, words[j], 2) + 3 * beginning_with(root, words[j], 99);
    }
    return check;
}
