#include <muster/muster.h>

int main() {
    return muster_version() >= 10000 ? 0 : 1;
}
